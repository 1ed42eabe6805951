"""The Zoom pictures, drawn from the sprites. Only this package imports Pillow, and only when a picture is wanted."""

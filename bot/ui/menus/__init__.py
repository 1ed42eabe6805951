"""The screens that are not a table: menus, lists, help and settings."""

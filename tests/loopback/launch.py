"""`launch.py PORT module:function [ARGUMENT...]`: point discord.py at 127.0.0.1, then call the function."""

import asyncio
import pkgutil
import sys

import discord
import yarl

if __name__ == "__main__":
    port = int(sys.argv.pop(1))
    target = sys.argv.pop(1)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    if asyncio.iscoroutine(result := pkgutil.resolve_name(target)()):
        asyncio.run(result)

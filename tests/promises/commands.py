"""Describes slash commands as Discord is told of them."""

from discord import app_commands


def describe_commands(commands):
    """Each command's full name, such as "lbf start", with its options by name."""
    described = {}
    for command in commands:
        if isinstance(command, app_commands.Group):
            described |= describe_commands(command.commands)
        elif isinstance(command, app_commands.Command):  # An entry of a context menu has no options.
            described[command.qualified_name] = {each.display_name: _option(each) for each in command.parameters}
    return described


def _option(parameter):
    return {
        "type": parameter.type.name,
        "required": parameter.required,
        "autocomplete": parameter.autocomplete,
        "choices": [choice.value for choice in parameter.choices],
    }

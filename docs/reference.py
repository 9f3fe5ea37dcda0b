"""The parts of commands.md and ttt.1 that cog generates from the commands themselves."""

import inspect

import click

from ttt_cli.cli.commands import ttt


def markdown_options():
    return _markdown_table(_options(ttt))


def markdown_commands():
    for usage, paragraphs, options, command in _commands():
        yield from (f"### {command.name}", "")
        if not usage.endswith("[OPTIONS]"):
            yield from (f"`{usage}`", "")
        for paragraph in paragraphs:
            yield from (paragraph, "")
        if options:
            yield from (*_markdown_table(options), "")
        yield from ("```sh", *command.examples, "```", "")


def roff_options():
    return _roff_list(_options(ttt))


def roff_commands():
    for usage, paragraphs, options, command in _commands():
        yield f'.SS "{_roff(usage)}"'
        for paragraph in paragraphs:
            yield from (".PP", _roff(paragraph))
        yield from _roff_list(options)
        yield from (".PP", "Examples:", ".IP", ".EX", *map(_roff, command.examples), ".EE")


def _commands():
    for name, command in ttt.commands.items():
        usage = " ".join(["ttt", name, *command.collect_usage_pieces(click.Context(command))])
        paragraphs = inspect.cleandoc(command.help).split("\n\n")
        if command.without:
            paragraphs.append(
                f"It does not take these common options: {', '.join(command.without)}."
            )
        own_options = [option for option in _options(command) if option not in _options(ttt)]
        yield usage, paragraphs, own_options, command


def _options(command):
    options = (option for option in command.params if isinstance(option, click.Option))
    return [option.get_help_record(click.Context(command)) for option in options]


def _markdown_table(options):
    yield from ("| Option | Meaning |", "|---|---|")
    for flags, meaning in options:
        yield "| `" + flags.replace("|", "\\|") + f"` | {meaning} |"


def _roff_list(options):
    for flags, meaning in options:
        yield from (".TP", f".B {_roff(flags)}", _roff(meaning))


def _roff(text):
    return text.replace("\\", "\\e").replace("-", "\\-").replace('"', "\\(dq")

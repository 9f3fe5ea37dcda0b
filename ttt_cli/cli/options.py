"""What every command shares: the common options, and help that ends in an example."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, cast

import click

from ttt_cli import __version__
from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output import streams
from ttt_cli.cli.session import Session
from ttt_cli.rules.names import at_normal_width

# The most characters in an argument, a variable or an answer at the prompt.
MAX_INPUT = 10_000


def offer_completions(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from ttt_cli.cli.completion.candidates import offer

    return offer(context, parameter, typed)


def _remember(context: click.Context, option: click.Parameter, value: str | bool | None) -> None:
    # The command's options are parsed after the group's, so the later of two wins.
    if value is not None and value is not False:
        context.ensure_object(Session).flags[option.opts[0]] = str(value)


def _print_and_exit_option(
    flags: list[str], help: str, text: Callable[[click.Context], str]
) -> click.Option:
    """Unlike Click's own --help and --version, these report lost output and load no locale."""

    def print_and_exit(context: click.Context, option: click.Parameter, wanted: bool) -> None:
        if wanted and not context.resilient_parsing:
            streams.say(text(context))
            context.exit()

    return click.Option(
        flags, help=help, is_flag=True, is_eager=True, expose_value=False, callback=print_and_exit
    )


_WHEN = click.Choice(["auto", "always", "never"])
_common = partial(click.Option, expose_value=False, callback=_remember)
_completed = partial(_common, shell_complete=offer_completions)
COMMON_OPTIONS = (
    _completed(["--file"], metavar="PATH", help="The game file (TTT_FILE)."),
    _completed(["--game"], metavar="NAME", help="A named game (TTT_GAME)."),
    _completed(["--as"], metavar="WHO", help="Your name, or x or o (TTT_PLAYER)."),
    _common(["--json"], is_flag=True, help="Print one line of JSON in place of the text."),
    _common(["--color"], type=_WHEN, help="When to use colour."),
)
_HELP = _print_and_exit_option(["-h", "--help"], "Show this help and exit.", click.Context.get_help)
_VERSION = _print_and_exit_option(
    ["--version"], "Show the version and exit.", lambda _: f"ttt {__version__}"
)


class OptionalChoice(click.Choice[Any]):
    """A choice that may be left out after its option. The value is then True."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value is True or super().convert(value, param, ctx)


class _Base(click.Command):
    """What ttt and each of its commands have: the common options that apply, and examples.

    `without` names the common options that do not apply, and `instead` may say what does.
    """

    def __init__(
        self,
        name: str,
        examples: str,
        without: Collection[str] = (),
        instead: str = "",
        **settings: Any,
    ) -> None:
        super().__init__(name, add_help_option=False, no_args_is_help=False, **settings)
        self.context_settings["token_normalize_func"] = at_normal_width
        self.examples = examples.splitlines()
        self.without = without
        self.instead = instead
        self.params += [option for option in COMMON_OPTIONS if option.opts[0] not in without]
        self.params += [_VERSION, _HELP]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            _require_values(ctx, args)
            return super().parse_args(ctx, args.copy())  # Click uses up the list.
        except click.NoSuchOption as error:
            self._require_applicable(error.option_name)
            raise click.NoSuchOption(_whole_option(error.option_name, args, ctx), ctx=ctx) from None
        except click.UsageError as error:
            # Click leaves the context out of some errors, and it decides whose help is cited.
            error.ctx = ctx
            raise

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples" if ctx.parent else "To start"):
            for example in self.examples:
                formatter.write(f"  {example}\n")
        if self.epilog:
            formatter.write_paragraph()
            formatter.write_text(self.epilog)

    def _require_applicable(self, flag: str) -> None:
        if flag in self.without:
            message = f"{flag} does not apply to {self.name}. Leave it out. {self.instead}"
            raise UsageError(message.rstrip())


class Command(_Base):
    """A command's function gets the session, and then its own options."""

    allow_extra_args = True  # `invoke` refuses them, with better advice than Click's.

    def invoke(self, ctx: click.Context) -> Any:
        session = ctx.ensure_object(Session)
        session.command = self.name
        for flag, value in session.flags.items():
            self._require_applicable(flag)
            # Falling back to the default would send `--file "$UNSET"` to the wrong game.
            if not value.strip():
                raise UsageError(f"{flag} is empty. Give it a value, or leave it out.")
        if ctx.args:
            from ttt_cli.cli.advice.guesses import stray_words

            raise stray_words(session, ctx)
        assert self.callback
        return ctx.invoke(self.callback, session, **ctx.params)


class Group(_Base, click.Group):
    """The `ttt` command itself, which lists its commands in the order they are defined."""

    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if at_normal_width(args[0]) not in self.commands and not ctx.resilient_parsing:
            from ttt_cli.cli.advice.guesses import unknown_command

            raise unknown_command(ctx.ensure_object(Session), args, self.commands)
        return super().resolve_command(ctx, args)


def _require_values(context: click.Context, words: list[str]) -> None:
    """Click would take --force for a name in `--o $EMPTY --force`."""
    if context.resilient_parsing:
        return
    needs_value = {
        option.opts[0]: option
        for option in context.command.params
        # The value of --computer may be left out.
        if isinstance(option, click.Option) and not option.is_flag and option.name != "computer"
    }
    for index, word in enumerate(words):
        if not (option := needs_value.get(_flag_in(word))):
            continue
        count = option.nargs - 1 if "=" in word else option.nargs
        for value in map(_flag_in, words[index + 1 : index + 1 + count]):
            if value and value in _all_flags(context):
                from ttt_cli.cli.advice.guesses import option_in_place_of_value

                raise click.UsageError(option_in_place_of_value(option, value))


def _whole_option(unknown: str, words: list[str], context: click.Context) -> str:
    """Click reads one dash as options of a letter each: it reports -g for -game, -e for -help."""
    letter = unknown.removeprefix("-")
    for flag in map(_flag_in, words):
        lacks_a_dash = f"-{flag}" in _all_flags(context)
        if lacks_a_dash and letter in flag:
            return flag
    return unknown


def _flag_in(word: str) -> str:
    """`--game` for `--game=lunch`, and nothing for a word that starts with no dash."""
    if not word.startswith("-"):
        return ""
    return at_normal_width(word.partition("=")[0])


def _all_flags(context: click.Context) -> set[str]:
    commands = cast(Group, context.find_root().command).commands.values()
    options = (option for command in commands for option in command.params)
    return {flag for option in options for flag in option.opts + option.secondary_opts}

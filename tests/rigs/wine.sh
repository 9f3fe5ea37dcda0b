#!/bin/bash
# Play a match through ttt.exe and run the tests on Windows CPython, under Wine, in a network
# namespace with only loopback.
#
#   tests/rigs/wine.sh [PYTEST ARGUMENT...]        as root on Debian 12 (x86-64)
#
# It needs micromamba, and Debian's wine, wine64 and iproute2. Python and Wine's prefix are set up
# under $WORK, and kept there.
set -euo pipefail

CHECKOUT=$(realpath "$(dirname "$0")/../..")
WORK=$(realpath -m "${WORK:-${TMPDIR:-/tmp}/ttt-wine}")
export WORK

if [ "${1-}" != --inside ]; then
    if [ ! -e "$WORK/ready" ]; then
        rm -rf "${WORK:?}"/{python,prefix}
        MAMBA_ROOT_PREFIX=$WORK/mamba micromamba create -qy --platform win-64 \
            --override-channels -c conda-forge -p "$WORK/python" python=3.12
        # On Linux, micromamba puts pure-Python packages in lib/, which Wine confuses with Lib/.
        rm -rf "$WORK/python/lib"
        # Wine 8 lacks a call that this optional module makes, which crashes pip.
        rm "$WORK/python/DLLs/_wmi.pyd"
        python3 -m venv "$WORK/venv"
        "$WORK/venv/bin/pip" download -q -d "$WORK/wheels" --only-binary :all: \
            --platform win_amd64 --python-version 3.12 \
            click cogapp colorama hypothesis pexpect platformdirs pytest
    fi
    rm -f "$WORK"/wheels/ttt_cli-*
    "$WORK/venv/bin/pip" wheel -q --no-deps -w "$WORK/wheels" "$CHECKOUT"
    # Root may write any file, and gives that up so that the tests can meet a real denial.
    # setarch -R keeps the heap in one place. Put at random, it sometimes covers an address that
    # Debian's Wine needs, and a program fails to start with "Internal error".
    exec unshare -n setpriv --bounding-set -dac_override setarch -R bash "$0" --inside "$@"
fi
shift
ip link set lo up
mkdir -p "$WORK"/{home,tmp,prefix}
export HOME=$WORK/home TMPDIR=$WORK/tmp LC_ALL=C.UTF-8
export WINEPREFIX=$WORK/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export WINEPATH='C:\Python;C:\Python\Scripts;C:\Python\Library\bin'
# Without CI, since here the Unix tests are meant to skip.
unset "${!PYTHON@}" "${!PIP_@}" "${!XDG_@}" "${!TTT_@}" CI DISPLAY

# Windows Python cannot use a Unix file as a standard stream, so each goes through a pipe.
windows() { true | wine "$@" 2>&1 | cat; }

# One server for the whole run saves seconds a command. -k stops only this prefix's.
trap 'wineserver -k || true; wineserver -w' EXIT
if [ ! -e "$WORK/ready" ]; then
    wine wineboot -i > "$WORK/boot.log" 2>&1
    wine winecfg -v win10 >> "$WORK/boot.log" 2>&1
    wineserver -w
fi
wineserver -p
wine wineboot >> "$WORK/boot.log" 2>&1 < /dev/null

install=(python -m pip install -q --no-index --find-links "Z:$WORK/wheels")
if [ ! -e "$WORK/ready" ]; then
    ln -sfn "$WORK/python" "$WINEPREFIX/drive_c/Python"
    # Microsoft's own C runtime, which conda-forge ships. Wine's sets no errno for a held lock.
    windows reg add 'HKCU\Software\Wine\AppDefaults\python.exe\DllOverrides' \
        /v ucrtbase /d native,builtin /f >> "$WORK/boot.log"
    windows python -m ensurepip >> "$WORK/boot.log"
    windows "${install[@]}" click cogapp colorama hypothesis pexpect platformdirs pytest
    touch "$WORK/ready"
fi
windows "${install[@]}" --force-reinstall --no-deps ttt-cli

rm -rf "$WINEPREFIX/drive_c/checkout"
mkdir "$WINEPREFIX/drive_c/checkout"
cd "$WINEPREFIX/drive_c/checkout"
cp -r "$CHECKOUT"/{README.md,completions,docs,pyproject.toml,tests} .

windows ttt.exe new --x Luis --o Oscar --force > /dev/null
for cell in 1 4 2 5 3; do windows ttt.exe move "$cell" > /dev/null; done
windows ttt.exe show | grep 'Luis (X) wins'
windows ttt.exe show --json | grep -F 'AppData\\Local\\ttt\\default.json'

windows python -m pytest -q -p no:cacheprovider "$@"

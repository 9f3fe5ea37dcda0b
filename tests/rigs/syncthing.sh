#!/bin/bash
# Run the tests marked `syncthing` on two real instances, in a network namespace with only loopback.
#
#   tests/rigs/syncthing.sh [PYTEST ARGUMENT...]        as root, with the test environment active
#
# It needs Debian's syncthing and iproute2. The tests find the two folders in SYNCTHING_PAIR.
set -euo pipefail

[ "${1-}" = --inside ] || exec unshare -n bash "$0" --inside "$@"
shift
ip link set lo up
cd "$(dirname "$0")/../.."
WORK=$(mktemp -d)
export SYNCTHING_PAIR=$WORK HOME=$WORK STNOUPGRADE=1

for side in a b; do
    mkdir -p "$WORK/$side/games"
    syncthing generate --home "$WORK/$side/config" --no-default-folder > "$WORK/$side/log" 2>&1
done
ID_A=$(syncthing --home "$WORK/a/config" --device-id)
ID_B=$(syncthing --home "$WORK/b/config" --device-id)

# Everything that would call out is off before the first start.
configure() { # side, GUI port, sync port
    cat > "$WORK/$1/config/config.xml" <<XML
<configuration version="36">
  <folder id="games" path="$WORK/$1/games" type="sendreceive" rescanIntervalS="3600"
          fsWatcherEnabled="true" fsWatcherDelayS="1">
    <device id="$ID_A"/><device id="$ID_B"/><maxConflicts>10</maxConflicts>
  </folder>
  <device id="$ID_A" name="a"><address>tcp://127.0.0.1:22001</address></device>
  <device id="$ID_B" name="b"><address>tcp://127.0.0.1:22002</address></device>
  <gui enabled="true" tls="false"><address>127.0.0.1:$2</address><apikey>local</apikey></gui>
  <options>
    <listenAddress>tcp://127.0.0.1:$3</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <urAccepted>-1</urAccepted>
    <crashReportingEnabled>false</crashReportingEnabled>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <startBrowser>false</startBrowser>
    <reconnectionIntervalS>5</reconnectionIntervalS>
  </options>
</configuration>
XML
}
configure a 8381 22001
configure b 8382 22002

pids=()
trap 'kill "${pids[@]}" 2> /dev/null; wait "${pids[@]}" || true; rm -rf "$WORK"' EXIT
for side in a b; do
    syncthing serve --home "$WORK/$side/config" --no-browser --no-restart >> "$WORK/$side/log" 2>&1 &
    pids+=($!)
done

pytest -m syncthing tests/rigs/test_syncthing.py "$@"

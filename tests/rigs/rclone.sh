#!/bin/bash
# Run the tests marked `rclone` on a WebDAV server and its mounts, in a network namespace with only
# loopback. The mounts have a namespace of their own too, so none outlives the run.
#
#   tests/rigs/rclone.sh [PYTEST ARGUMENT...]        as root, with the test environment active
#
# It needs Debian's rclone, fuse3 and iproute2. The tests find the server in WEBDAV_URL, and its
# files in WEBDAV_ROOT.
set -euo pipefail

[ "${1-}" = --inside ] || exec unshare --net --mount bash "$0" --inside "$@"
shift
ip link set lo up
cd "$(dirname "$0")/../.."
WEBDAV_ROOT=$(mktemp -d)
export WEBDAV_ROOT WEBDAV_URL=http://127.0.0.1:8380 RCLONE_CONFIG=/dev/null

# The server caches nothing, so that any lag is the mounts'.
rclone serve webdav -q --addr "${WEBDAV_URL#http://}" --dir-cache-time 0s "$WEBDAV_ROOT" &
server=$!
trap 'kill "$server"; wait "$server" || true; rm -rf "$WEBDAV_ROOT"' EXIT

pytest -m rclone tests/rigs/test_rclone.py "$@"

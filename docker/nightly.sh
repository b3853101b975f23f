#!/bin/sh
# Runs `codehop sync` with these arguments now, and then each day at SYNC_AT (HH:MM, in UTC).
# The file sync-failed in the current folder exists while the latest run is a failed one.
set -u

at=${SYNC_AT:-02:00}
day=86400
if ! due=$(date -u -d "1970-01-01 $at" +%s); then
    echo "SYNC_AT must be a time such as 02:00." >&2
    exit 2
fi

while true; do
    if codehop sync "$@"; then rm -f sync-failed; else touch sync-failed; fi
    sleep $((day - ($(date -u +%s) - due) % day)) || exit
done

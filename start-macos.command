#!/bin/sh
# Double-click this file to start Bestfit on macOS.
exec python3 "$(dirname "$0")/start.py" "$@"

# Sourced by the other scripts. Uses what the machine has, and installs the rest into .tools/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
TOOLS="$PWD/.tools"
PATH="$TOOLS/bin:$TOOLS/python/bin:$PATH"

have() { command -v "$1" >/dev/null; }

# For tests that do little work. Such builds take half as long, and the checks that use them share them.
build_unoptimised() { export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=0; }

# Installs those of the named Debian packages that are missing.
need_debian() {
  if ! have apt-get; then
    echo "This step needs what Debian calls: $*. Install it, then run the step again." >&2
    return 1
  fi
  local missing=() root=() package
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs Python packages into the project's own environment.
need_python() {
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}

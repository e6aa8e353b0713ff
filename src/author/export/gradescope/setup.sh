#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. needs.txt lists what the assignment was made with.
set -euo pipefail
umask 022
source=$(cd "$(dirname "$0")" && pwd)
grader=$(dirname "$source")/grader
mkdir -p "$grader/bin"
export PATH="$grader/bin:$grader/tools/bin:$PATH" ROLLGRADE_CACHE="$grader/cache" DEBIAN_FRONTEND=noninteractive
unset JAVA_HOME

apt_install() {
  apt-get update
  apt-get install -y --no-install-recommends "$@"
}

# Ubuntu has one version of each language, so the others come from conda-forge.
conda_install() {
  if ! command -v micromamba >/dev/null; then
    apt_install ca-certificates curl
    local file sum
    file=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-$(uname -m | sed 's/x86_64/64/')
    curl -fsSL "$file" -o "$grader/bin/micromamba"
    read -r sum _ <<<"$(curl -fsSL "$file.sha256")"
    sha256sum --check <<<"$sum  $grader/bin/micromamba"
    chmod +x "$grader/bin/micromamba"
  fi
  micromamba create --yes --quiet --always-copy --prefix "$grader/tools" --channel conda-forge "$@"
}

# The version that the image has, in the form of needs.txt. A JVM may print notes, with numbers of their own.
installed() {
  case $1 in
    openjdk) javac -version 2>&1 | sed -nE 's/^javac ([0-9]+).*/\1/p' ;;
    python) python3 -c 'import sys, zipfile; print("%d.%d" % sys.version_info[:2])' ;;
    nodejs) node -p 'process.features.require_module && process.versions.node.split(".")[0]' ;;
    gcc) g++ -dumpversion | sed 's/\..*//' ;;
  esac 2>/dev/null || true
}

from_conda=()
from_pip=()
while read -r kind what <&3; do
  case $kind in
    openjdk | python | nodejs) [ "$(installed "$kind")" = "$what" ] || from_conda+=("$kind=$what") ;;
    pip) from_pip+=("$what") ;;
    gcc)
      if [ "$(installed gcc)" = "$what" ]; then
        continue
      elif apt_install "g++-$what"; then
        for tool in gcc g++; do ln -sf "$(command -v "$tool-$what")" "$grader/bin/$tool"; done
      else
        echo "This image has no gcc $what, so its own gcc is used."
        apt_install g++
      fi
      ;;
    # If no package has the program's name, add the commands that install it above.
    program) command -v "$what" >/dev/null || apt_install "$what" || from_conda+=("$what") ;;
  esac
done 3<"$source/needs.txt"

# Ubuntu's own Python takes no packages from pip.
if [ ${#from_pip[@]} -gt 0 ]; then from_conda+=("$(sed -n 's/^python /python=/p' "$source/needs.txt")" pip); fi
[ ${#from_conda[@]} -eq 0 ] || conda_install "${from_conda[@]}"
hash -r
[ ${#from_pip[@]} -eq 0 ] || python3 -m pip install --quiet "${from_pip[@]}"

npm install --prefix "$grader" --omit=dev --no-audit --no-fund "$source/rollgrade.tgz"

# The built-in assignments' solutions are part of the package, and student code must not read them.
package=$grader/node_modules/rollgrade
chmod go-rwx "$package/specs" "$package/reference" "$package/dist/reference"

# This builds the runners now, so that no submission waits for one.
node "$package/bin/rollgrade.js" doctor --spec "$source/spec.pack"

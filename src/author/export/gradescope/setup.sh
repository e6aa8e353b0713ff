#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
umask 022
source=$(cd "$(dirname "$0")" && pwd)
grader=$(dirname "$source")/grader
mkdir -p "$grader"
export PATH="$grader/node/bin:$PATH" ROLLGRADE_CACHE="$grader/cache" DEBIAN_FRONTEND=noninteractive

# Only the line "javac 17.0.2" counts: bash's own complaint and a JVM's notes hold numbers too.
javac_version=$(javac -version 2>&1 | sed -nE 's/^javac ([0-9]+).*/\1/p' || true)
if [ "${javac_version:-0}" -lt 17 ]; then
  apt-get update
  apt-get install -y --no-install-recommends openjdk-17-jdk-headless
fi

if ! python3 -c 'import sys, zipfile; sys.exit(sys.version_info < (3, 9))' 2>/dev/null; then
  apt-get update
  apt-get install -y --no-install-recommends python3
fi

# Ubuntu's own Node is too old.
if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor < 2019 ? 1 : 0)' 2>/dev/null; then
  apt-get update
  apt-get install -y --no-install-recommends ca-certificates curl
  releases=https://nodejs.org/dist/latest-v22.x
  machine=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  mkdir -p "$grader/node"
  cd "$grader/node"
  curl -fsSL "$releases/SHASUMS256.txt" | grep "linux-$machine.tar.gz\$" >sum
  curl -fsSLO "$releases/$(awk '{print $2}' sum)"
  sha256sum --check sum
  tar --extract --strip-components=1 --no-same-owner --file node-*.tar.gz
  rm sum node-*.tar.gz
fi

npm install --prefix "$grader" --omit=dev --no-audit --no-fund "$source/rollgrade.tgz"

# This builds the runners now, so that no submission waits for one.
node "$grader/node_modules/rollgrade/bin/rollgrade.js" doctor

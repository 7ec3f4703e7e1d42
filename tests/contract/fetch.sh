#!/bin/sh
# Puts GitHub's published OpenAPI files where the contract tests look for them. Needs npm.
set -eu
folder="$(dirname "$0")/../../.cache/openapi"
mkdir -p "$folder"
cd "$folder"

fetch() {
    mkdir -p "$1"
    archive=$(npm pack --silent "$2")
    tar -xzf "$archive" -C "$1" --strip-components 2 \
        package/generated/api.github.com.json package/generated/ghes-3.17.json
    rm "$archive"
}

fetch rest @octokit/openapi@24.0.0
fetch webhooks @octokit/openapi-webhooks@12.1.0

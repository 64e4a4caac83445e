# shellcheck shell=bash
# What .ci/core and .ci/run share. They read this file with "source".

staticcheck_version=v0.8.2

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT

step() { printf '\n== %s\n' "$*"; }

# install_packages installs those of the given Debian packages that are missing.
install_packages() {
	local missing=() package sudo=()
	for package in "$@"; do
		[[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || sudo=(sudo)
	"${sudo[@]}" apt-get update -qq
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_staticcheck() {
	GOBIN=$tools go install "honnef.co/go/tools/cmd/staticcheck@$staticcheck_version"
}

check_module() {
	step "build, vet and staticcheck: $1"
	(cd "$1" && go build -o /dev/null ./... && go vet ./... && "$tools/staticcheck" ./...)
}

# shellcheck shell=bash
# What the scripts in .ci share. They read this file with "source".

staticcheck_version=v0.8.2

# shellcheck disable=SC2034 # these commits are used by the scripts that read this file
releases=(1b22e1c 49c174e) # oldest first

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

# unpack_release puts the files of the commit $1 into the new directory $2.
unpack_release() {
	if ! git cat-file -e "$1^{commit}" 2>/dev/null; then
		echo "this clone does not have the released commit $1: run git fetch --unshallow" >&2
		exit 1
	fi
	mkdir "$2"
	git archive "$1" | tar -x -C "$2"
}

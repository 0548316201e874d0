# Shared by the scripts: messages, packages and the options that choose a build.
# shellcheck shell=bash

set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_root=$(realpath -m "${MCPROXY_BUILD_DIR:-$root/.build}")
export MCPROXY_BUILD_DIR=$build_root
export PHP_CONFIG=${PHP_CONFIG:-php-config}
export PATH=$PATH:/usr/sbin

say() { echo "$*" >&2; }

die() {
    say "${0##*/}: $*"
    exit 1
}

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^$/s/^# \?//p' "$0"; }

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        say "$output"
        die "failed: $*"
    }
}

# Sets $scratch to a directory that is removed when the script ends.
make_scratch() {
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/mcproxy.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
}

# The project's files that match the patterns, whether committed yet or not.
project_files() {
    git -C "$root" ls-files --cached --others --exclude-standard -- "$@" |
        while read -r file; do [[ ! -e $root/$file ]] || echo "$file"; done
}

# Takes one option of scripts/build. It is kept in the environment, so nested scripts agree.
build_option() {
    case $1 in
        --php-config=*) PHP_CONFIG=${1#*=} ;;
        --libmemcached=*) MCPROXY_LIBMEMCACHED=$(realpath -m "${1#*=}") && export MCPROXY_LIBMEMCACHED ;;
        --no-openssl) export MCPROXY_NO_OPENSSL=1 ;;
        --werror) export MCPROXY_WERROR=1 ;;
        --sanitize) export MCPROXY_SANITIZE=1 ;;
        -h | --help) usage && exit ;;
        *) die "unknown option $1 (try --help)" ;;
    esac
}

php_binary() { "$PHP_CONFIG" --php-binary; }

# The directory of run-tests.php and gen_stub.php. Debian keeps it among the extensions.
php_build_files() {
    local prefix directory
    prefix=$("$PHP_CONFIG" --prefix)
    for directory in "$("$PHP_CONFIG" --extension-dir)" "$prefix"/lib{,64}/php; do
        if [[ -f $directory/build/run-tests.php ]]; then
            echo "$directory/build"
            return
        fi
    done
    die "cannot find run-tests.php under $prefix"
}

# As system headers, PHP's own are exempt from our warnings.
php_includes() { "$PHP_CONFIG" --includes | sed -E 's/(^| )-I/\1-isystem /g'; }

php_is_debians() { dpkg-query --search "$(php_binary)" &>/dev/null; }

# Whether Debian has the extensions and frameworks that the tests use, for this PHP.
php_has_peers() { [[ -z ${MCPROXY_NO_PEERS-} ]] && php_is_debians; }

# Unpacks a commit once, and prints where.
release_tree() (
    local tree=$build_root/release-${1:0:7}
    git -C "$root" cat-file -e "$1^{commit}" &>/dev/null || die "the git history here lacks the release $1"
    mkdir -p "$tree"
    exec 9>"$tree/lock"
    flock 9
    if [[ ! -f $tree/unpacked ]]; then
        git -C "$root" archive "$1" | tar -C "$tree" -x
        touch "$tree/unpacked"
    fi
    echo "$tree"
)

# Whether the machine has what a Debian package provides, wherever it came from.
has() {
    case $1 in
        build-essential) command -v cc && command -v make ;;
        dpkg-dev) command -v dpkg-source ;;
        libzstd-dev) cc -E -include zstd.h - </dev/null ;;
        libdeflate-dev) pkg-config --exists libdeflate ;;
        libmemcached-dev) pkg-config --exists libmemcached ;;
        libssl-dev) pkg-config --exists openssl ;;
        libsasl2-modules) dpkg-query --show --showformat='${db:Status-Status}' "$1" | grep -x installed ;;
        sasl2-bin) command -v saslpasswd2 ;;
        mingw-w64-common) test -f /usr/share/mingw-w64/include/windows.h ;;
        nginx-light) command -v nginx ;;
        php-codesniffer) command -v phpcs ;;
        php-dev) command -v "$PHP_CONFIG" ;;
        php-parser) test -d /usr/share/php/PhpParser ;;
        php-pear) command -v pecl ;;
        mariadb-server | php*-* | wordpress*) dpkg-query --show --showformat='${db:Status-Status}' "$1" | grep -x installed ;;
        stunnel4) command -v stunnel ;;
        xz-utils) command -v xz ;;
        *) command -v "$1" ;;
    esac &>/dev/null
}

# Installs the missing packages with apt. Without apt, names them and stops.
need() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
    for package; do
        has "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    has apt-get || die "please install your system's equivalent of these Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        has sudo || die "please run as root: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing missing packages with apt-get: ${missing[*]}"
    # One unreachable source fails the update, yet the others may have all that we need.
    "${apt[@]}" -qq update >&2 || true
    quietly "${apt[@]}" install --yes --no-install-recommends "${missing[@]}"
}

# Installs a version of a package from conda-forge under .build, unless the given file of it is there.
need_from_conda() {
    local package=$1 version=$2 file=$3 prefix=$build_root/$1-$2
    [[ ! -e $prefix/$file ]] || return 0
    has micromamba || die "please install micromamba, for conda-forge's $package $version"
    quietly micromamba create --yes --quiet --prefix "$prefix" -c conda-forge "$package=$version"
}

# The deb-src lines for a package. Further arguments are options for apt-cache.
source_archives() {
    # Any patch level will do, and the release's own suite changes less often than its -security one.
    apt-cache "${@:2}" madison "$1" | awk '$NF == "Packages" && $6 !~ /-/ { sub("/", " ", $6); print "deb-src", $5, $6 }'
}

# Unpacks Debian's source of PHP in the current directory.
# Uses the archives that apt already knows, and leaves the system's settings alone.
fetch_php_source() {
    local package apt=(apt-get -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Acquire::Retries=3)
    package=php$("$PHP_CONFIG" --version | cut -d. -f1,2)
    mkdir -p lists/partial cache
    source_archives "$package-cli" >sources.list
    if [[ ! -s sources.list ]]; then
        # Container images come without apt's lists.
        local lists=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
        apt-get "${lists[@]}" -qq update &>/dev/null || true
        source_archives "$package-cli" "${lists[@]}" >sources.list
    fi
    [[ -s sources.list ]] || die "apt knows no archive with $package"
    quietly "${apt[@]}" update
    quietly "${apt[@]}" source --download-only --tar-only "$package"
    tar -xf "$package"_*.orig.tar.xz --strip-components=1
}

need_build_packages() {
    [[ $PHP_CONFIG == php-config ]] || has php-dev || die "$PHP_CONFIG: no such program"
    local packages=(build-essential autoconf pkg-config php-dev libmemcached-dev libzstd-dev libdeflate-dev)
    # OpenSSL is optional, so its absence stops no one who lacks apt.
    if has apt-get; then packages+=(libssl-dev); fi
    need "${packages[@]}" "$@"
}

need_test_packages() {
    need_build_packages memcached nutcracker nginx-light stunnel4 openssl sasl2-bin libsasl2-modules
    if php_has_peers; then
        local version
        version=$("$PHP_CONFIG" --version | cut -d. -f1,2)
        need "php$version"-{fpm,memcache,memcached,igbinary,msgpack}
        need php-laravel-framework php-psr-simple-cache php-symfony-framework-bundle php-xml composer
    fi
}

need_lint_packages() {
    need_build_packages git clang clang-format clang-tidy mingw-w64-common php-codesniffer php-parser shellcheck xz-utils
}

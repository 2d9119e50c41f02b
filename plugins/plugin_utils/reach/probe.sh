# Say what kind of host this is, and who may write to the prefix. Read-only. Usage: probe.sh PREFIX
PATH=/usr/bin:/bin:/usr/sbin:/sbin
prefix=$1
case $prefix in "~"/*) prefix=$HOME/${prefix#"~/"} ;; esac

system=$(uname -s)
machine=$(uname -m)
# Under Rosetta, uname says x86_64.
if [ "$system" = Darwin ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then machine=arm64; fi
printf 'maclab:%s\n' "system=$system" "machine=$machine" "uid=$(id -u)" "user=$(id -un)" "prefix=$prefix"
# It is: the client's address and port, then ours.
set -- ${SSH_CONNECTION-}
printf 'maclab:%s\n' "reached_at=${3-}"

nearest=$prefix
while [ ! -e "$nearest" ]; do nearest=$(dirname "$nearest"); done
if [ -d "$nearest" ] && [ -w "$nearest" ]; then echo maclab:writable=yes; fi

# The lowest folder, from there up, whose contents somebody other than an administrator could replace.
if [ "$system" = Darwin ]; then administrators=80; else administrators=0; fi
folder=$(cd "$nearest" 2>/dev/null && pwd -P)
while [ "${folder:-/}" != / ]; do
  if [ -n "$(find "$folder" -prune \( ! -user root -o -perm -0002 ! -perm -1000 -o -perm -0020 ! -group 0 ! -group $administrators \) -print)" ]; then
    printf 'maclab:%s\n' "user_folder=$folder"
    break
  fi
  folder=$(dirname "$folder")
done
if [ -n "$(find "$prefix/." -prune ! -user root -print 2>/dev/null)" ]; then echo maclab:user_owned=yes; fi

for ours in runtime receipt.json .origin; do [ ! -e "$prefix/$ours" ] || echo maclab:is_enrolled=yes; done
# Temporary folders, each with a value if it is days old.
for left in "${TMPDIR:-/tmp}"/maclab.*; do
  [ ! -O "$left" ] || printf 'maclab:temporary %s=%s\n' "$left" "$(find "$left" -prune -mtime +2)"
done

# Ansible's Python counts as installed only if no file of it was added, removed or touched since its marker.
marker=$prefix/runtime/maclab-digest
if [ -r "$marker" ] && read -r digest count <"$marker"; then
  files() { find "$prefix/runtime" -name __pycache__ -prune -o ! -type d ! -name maclab-digest ! -name .DS_Store "$@" -print; }
  if [ "$(files | wc -l)" -eq "${count:-0}" ] && [ -z "$(files -cnewer "$marker")" ]; then echo "maclab:runtime=$digest"; fi
fi

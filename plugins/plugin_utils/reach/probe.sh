# Say what kind of host this is, and who may write to the prefix. Read-only. Usage: probe.sh PREFIX
PATH=/usr/bin:/bin:/usr/sbin:/sbin
prefix=$1
case $prefix in "~"/*) prefix=$HOME/${prefix#"~/"} ;; esac

system=$(uname -s)
machine=$(uname -m)
# Under Rosetta, uname says x86_64.
if [ "$system" = Darwin ] && [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ]; then machine=arm64; fi
printf 'maclab:%s\n' "system=$system" "machine=$machine" "uid=$(id -u)" "prefix=$prefix"

nearest=$prefix
while [ ! -e "$nearest" ]; do nearest=$(dirname "$nearest"); done
if [ -d "$nearest" ] && [ -w "$nearest" ]; then echo maclab:writable=yes; fi

# The lowest folder, from there up, whose contents somebody other than root could replace.
folder=$(cd "$nearest" 2>/dev/null && pwd -P)
while [ "${folder:-/}" != / ]; do
  if [ -n "$(find "$folder" -prune \( ! -user root -o -perm -0002 ! -perm -1000 -o -perm -0020 ! -group 0 \) -print)" ]; then
    printf 'maclab:%s\n' "user_folder=$folder"
    break
  fi
  folder=$(dirname "$folder")
done
if [ -n "$(find "$prefix/." -prune ! -user root -print 2>/dev/null)" ]; then echo maclab:user_owned=yes; fi

if [ -x "$prefix/runtime/bin/python3" ]; then
  printf 'maclab:%s\n' "runtime=$(cat "$prefix/runtime/maclab-digest" 2>/dev/null)"
fi

# Put Ansible's Python at FOLDER/runtime, checked and whole or not at all. A new prefix gets its first RECEIPT too.
# Usage: unpack.sh ARCHIVE SHA256 DIGEST FOLDER [RECEIPT]
set -eu
archive=$1 expected=$2 digest=$3 folder=$4 receipt=${5-}
umask 022
if [ -e "$folder/runtime" ] || [ -L "$folder/runtime" ] && ! has_our_runtime "$folder"; then
  echo "$folder/runtime is not ours, and is left as it is." >&2
  exit 1
fi
# The nearest folder that was there before us, for the day of uninstalling.
origin=$folder
while [ ! -e "$origin" ]; do origin=$(dirname "$origin"); done
mkdir -p "$folder"
for name in receipt.json receipt.spare.json; do
  [ -z "$receipt" ] || [ -e "$folder/$name" ] || printf '%s' "$receipt" >"$folder/$name"
done
[ "$origin" = "$folder" ] || printf '%s\n' "$origin" >"$folder/.origin"
remove_drafts "$folder"
make_draft "$folder"

copy_checked "$archive" "$expected" "$draft/archive"
mkdir "$draft/runtime"
tar -xzf "$draft/archive" -C "$draft/runtime"
if [ -f "$draft/runtime/bin/python3" ] && [ ! -x "$draft/runtime/bin/python3" ]; then
  echo "No program may run in $folder. Is its file system mounted with noexec?" >&2
  echo "Mount it with exec, or choose another folder: by maclab_prefix, or by the login's TMPDIR for a temporary one." >&2
  exit 1
fi
"$draft/runtime/bin/python3" -I -c 'import ctypes, hashlib, json, zlib'
count=$(runtime_files "$draft/runtime" -print | wc -l)
# A Python in the archive's own temporary folder is never looked at again.
contents=$([ "$folder" = "$(dirname "$archive")" ] || runtime_contents "$draft/runtime")
printf '%s\n' "$digest $count" "$contents" >"$draft/runtime/maclab-digest"
if [ -e "$folder/runtime" ]; then mv "$folder/runtime" "$draft/replaced"; fi
mv "$draft/runtime" "$folder/runtime"

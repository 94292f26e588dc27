# Definitions that the scripts in this directory share. They source it from the root of the checkout.
PYTHON=${PYTHON:-python3}
REQUIREMENT=".[demo,train,serve,cluster,studies,dev]"

# Prints `name==version` for each `name>=version` in settings.ini.
print_floor_pins() {
  sed -nE 's/^ +([A-Za-z0-9_.-]+)>=([0-9.]+).*/\1==\2/p' settings.ini
}

# Prints the sorted, normalised package names of the pins on standard input.
print_package_names() {
  sed 's/==.*//' | tr 'A-Z_.' 'a-z--' | sort -u
}

# Makes pip apply the constraints file $1, an absolute path, in build environments too.
use_constraints() {
  export PIP_CONSTRAINT=$1 PIP_BUILD_CONSTRAINT=$1
}

# Fails if the virtual environment $1 has a package that the current constraints do not pin.
require_pinned_packages() {
  local installed_pins unpinned_names
  installed_pins=$("$1/bin/pip" freeze --exclude-editable)
  unpinned_names=$(comm -23 <(print_package_names <<<"$installed_pins") <(print_package_names <"$PIP_CONSTRAINT"))
  if [ -n "$unpinned_names" ]; then
    echo "These packages are not pinned. Run .ci/pin, and commit the result:" $unpinned_names >&2
    return 1
  fi
}

typeset -gA COLOURS=(ok green failed red)

function prompt-status() {
  for name value (${(kv)COLOURS}) { print -P "%F{$value}$name%f" }
  [[ $1 == (#i)*.txt ]] && print *(.om[1])
}

() { print anonymous }

+vi-branch() {
  print ${${(s:/:)1}[-1]}
}

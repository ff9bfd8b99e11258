#!/bin/sh
# A GHOST bot that heads for the first word it knows. Try: ghost-sim check --line-bot THIS-FILE
while read -r kind sequence _; do
  sequence=${sequence#-}
  word=$(grep -m 1 "^$sequence" "$GHOST_WORDS")
  rest=${word#"$sequence"}
  if [ "$kind" = word ]; then
    echo "$word"
  else
    echo "${rest:-!}" | LC_ALL=C.UTF-8 grep -o '^.'
  fi
done

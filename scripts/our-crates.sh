# shellcheck shell=bash disable=SC2034
# The crates that the other scripts hold to our formatting and lints. Any that you add may be in a
# style of your own, or you can name it in `linted`.
five=(uva101-blocks wiki3145 hdu-hanoi8 hdu2175 hdu2511)
linted=("${five[@]}" hanoi-moves judge-io judge-replay judge-tests)
tool=(judge judge-bundle judge-core judge-mistakes judge-reference)

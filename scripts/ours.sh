# shellcheck shell=bash disable=SC2034
# The crates that the other scripts hold to our rules. Any that you add may be in a style of your own.
five=(uva101-blocks wiki3145 hdu-hanoi8 hdu2175 hdu2511)
ours=("${five[@]}" hanoi-moves judge judge-bundle judge-core judge-io judge-mistakes judge-reference judge-replay judge-tests)
our_packages=("${ours[@]/#/--package=}")

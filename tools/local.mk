EXTRA_DIST += tools/check tools/common.sh tools/lint tools/run

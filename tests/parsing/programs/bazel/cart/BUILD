load(":script.bzl", "script_test")

script_test(name = "empty_test", code = "true")

script_test(name = "total_test", code = "echo 'ValueError: the total is 3'; false")

script_test(name = "slow_test", code = "sleep 60")

script_test(name = "stock_test", code = "[ -e $MARK ] || { touch $MARK; false; }", flaky = True)

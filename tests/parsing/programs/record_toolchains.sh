#!/usr/bin/env bash
# Record ../fixtures/<language>/ by running the real tools on the programs beside this script.
#
#   record_toolchains.sh go|ginkgo|rust|jvm|js|cpp|job|junit|ruby|php|elixir|tap|jasmine|ant|bazel
#   record_toolchains.sh nose|dart|dotnet
#
# Needs on PATH: go, gotestsum; cargo, cargo-nextest; mvn, gradle; node; g++, ctest; bazel 6;
# dart; dotnet 10.
# Debian's packages: golang-github-stretchr-testify-dev, junit4, junit5, libsurefire-java,
# libmaven-compiler-plugin-java, libmaven-resources-plugin-java, libgtest-dev, ruby-rspec,
# ruby-rspec-junit-formatter, ruby-minitest-reporters, ruby-test-unit, ruby-railties, phpunit,
# elixir, bats, ant, ant-optional, python3-nose, python3-twisted,
# libpython3.11-testsuite, ginkgo, golang-gomega-dev, golang-gopkg-check.v1-dev.
# NODE_MODULES names a folder with jest, jest-junit, vitest, mocha, @playwright/test,
# typescript, eslint, tape, jasmine, karma, karma-jasmine, karma-jsdom-launcher, jsdom and
# karma-mocha-reporter. VITEST_4 names the command of Vitest 4, and PYTEST that of pytest.
set -u
language=$1
here=$(cd "$(dirname "$0")" && pwd)
out=$here/../fixtures/$language
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$out" "$scratch/shop"
[ -d "$here/$language" ] && cp -r "$here/$language/." "$scratch/shop"
cd "$scratch/shop" || exit 1
export CI=true NO_COLOR=1
goroot=$(go env GOROOT 2>/dev/null || echo /usr/local/go)

scrub() {
  sed -E "s#$scratch#/home/runner/work/shop#g; s#$goroot#/usr/local/go#g
    s#${NODE_MODULES:-/no/modules}#/home/runner/work/shop/shop/node_modules#g
    s#(\.\./)+[^ ()]*node_modules#node_modules#g; s#$HOME/#/home/runner/#g
    s#hostname=\"$(hostname)\"#hostname=\"ci\"#g; /<property .*\/>/d"
}
record() { bash -c "$2" 2>&1 | scrub >"$out/$1"; }
keep() { scrub <"$2" >"$out/$1"; }

case $language in
go)
  record plain.log 'go test ./cart ./stock'
  record verbose.log 'go test -v ./cart ./stock'
  record json.log 'go test -json ./broken ./cart ./stock'
  record gotestsum.log 'gotestsum --junitfile report.xml ./cart ./stock'
  keep gotestsum.xml report.xml
  record gotestsum-testname.log 'gotestsum -f testname ./cart ./stock'
  record panic.log 'go test -v ./panics'
  record timeout.log 'go test -v -timeout 1s ./hangs'
  record race.log 'CC=gcc go test -race ./races'
  record build.log 'go test ./broken ./stock'
  record testify.log 'cd asserts; GO111MODULE=off GOPATH=/usr/share/gocode go test -v'
  ;;
ginkgo)
  export GO111MODULE=off GOPATH=/usr/share/gocode ACK_GINKGO_DEPRECATIONS=1.16.5 ACK_GINKGO_RC=1
  record plain.log 'go test ./cart'
  record verbose.log 'go test -v ./cart ./stock -ginkgo.flakeAttempts 2'
  record parallel.log 'ginkgo -nodes 2 -keepGoing -flakeAttempts 2 ./cart ./stock'
  record gocheck.log 'go test ./checks'
  ;;
rust)
  record cargo.log 'RUST_BACKTRACE=0 cargo test --lib --test checkout --no-fail-fast'
  record backtrace.log 'RUST_BACKTRACE=1 cargo test --lib empty_cart'
  record quiet.log 'RUST_BACKTRACE=0 cargo test -q --lib'
  record nocapture.log 'RUST_BACKTRACE=0 cargo test --lib -- --nocapture --test-threads 1'
  record doc.log 'RUST_BACKTRACE=0 cargo test --doc'
  record abort.log 'cargo test --test crash'
  record nextest.log 'RUST_BACKTRACE=0 cargo nextest run --retries 1 --no-fail-fast'
  keep nextest.xml target/nextest/default/junit.xml
  ;;
jvm)
  gradle="gradle --offline --no-daemon --console plain -g $scratch/gradle"
  record gradle.log "$gradle test"
  record gradle-verbose.log "$gradle test -Pverbose"
  keep gradle.xml build/test-results/test/TEST-shop.CartTest.xml
  rm src/test/java/shop/CartTest.java
  cp -rL /usr/share/maven-repo "$scratch/m2"
  maven="mvn -B -o -Dmaven.repo.local=$scratch/m2 test -DtrimStackTrace=false"
  record maven-rerun.log "$maven -Dsurefire.rerunFailingTestsCount=1"
  keep surefire.xml target/surefire-reports/TEST-shop.StockTest.xml
  record maven.log "${maven% *}"
  ;;
js)
  ln -s "$NODE_MODULES" node_modules
  echo '{}' >package.json
  PATH=$NODE_MODULES/.bin:$PATH
  record jest.log 'jest --roots jest -i'
  record jest-verbose.log 'jest --roots jest -i --verbose --reporters default --reporters jest-junit'
  keep jest.xml junit.xml
  record vitest.log 'vitest run --dir vitest'
  record vitest-verbose.log 'vitest run --dir vitest --reporter verbose --reporter junit --outputFile v.xml'
  keep vitest.xml v.xml
  record vitest-4.log "$VITEST_4 run --dir vitest"
  record mocha.log 'mocha mocha'
  record mocha.xml 'mocha mocha -R xunit'
  record node-spec.log 'node --test --test-reporter spec node/'
  record node-tap.log 'node --test --test-reporter tap node/'
  record node.xml 'node --test --test-reporter junit node/'
  record uncaught.log "node -e 'require(\"./cart\").first({})'"
  record playwright.log 'PLAYWRIGHT_JUNIT_OUTPUT_NAME=p.xml playwright test --reporter list,junit'
  keep playwright.xml p.xml
  record playwright-dot.log 'playwright test --reporter dot'
  mv steps/* playwright
  record playwright-steps.log 'playwright test steps --reporter list'
  record playwright-github.log 'playwright test steps --reporter github'
  ;;
cpp)
  g++ -g -fsanitize=address cart_test.cc -lgtest -lgtest_main -o cart_test
  record gtest.log './cart_test --gtest_filter=-Crash.* --gtest_output=xml:g.xml'
  keep gtest.xml g.xml
  record asan.log './cart_test --gtest_filter=Cart.Empty:Crash.*'
  record tsan.log 'g++ -g -fsanitize=thread faults.cc -o faults && setarch -R ./faults race'
  record ubsan.log 'g++ -g -fsanitize=undefined faults.cc -o faults && ./faults overflow'
  record lsan.log 'g++ -g -fsanitize=leak faults.cc -o faults && ./faults leak'
  g++ faults.cc -o faults
  for fault in throw assert segfault; do record $fault.log "./faults $fault; true"; done
  cmake -B build . >/dev/null
  record ctest.log 'ctest --test-dir build --output-on-failure'
  ;;
job)
  PATH=$NODE_MODULES/.bin:$PATH
  echo 'int main() { return price; }' >cart.cc
  echo 'int price(); int main() { return price(); }' >link.cc
  echo 'fn main() { let _: u32 = "free"; }' >cart.rs
  echo 'class Cart { int total() { return price; } }' >Cart.java
  echo 'const price: number = "free";' >cart.ts
  echo 'const price = 1;' >cart.js
  echo 'module.exports = [{ rules: { "no-unused-vars": "error" } }];' >eslint.config.js
  echo 'import os' >cart.py
  echo 'price: int = "free"' >typed.py
  record gcc.log 'echo "cart: ; g++ cart.cc" >Makefile; make'
  record ld.log 'g++ link.cc 2>&1 | sed -E "s#/tmp/cc[^.]*#link#"'
  record rustc.log 'rustc cart.rs'
  record javac.log 'javac Cart.java'
  record tsc.log 'tsc --noEmit cart.ts'
  record eslint.log 'eslint cart.js'
  record ruff.log 'ruff check cart.py'
  echo 'find_package(Ledger REQUIRED)' >CMakeLists.txt
  record cmake.log 'cmake -Wno-dev -B build . 2>&1 | grep -v ^--'
  record mypy.log 'mypy typed.py'
  record pip.log 'python3 -m pip install --isolated --no-index --dry-run shop-ledger==9'
  record npm.log 'echo {} >package.json; npm ci --offline 2>&1 | head -8'
  record apt.log 'apt-get install -s shop-ledger'
  ;;
junit)
  cp -r "$here/python/." .
  PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $PYTEST checks/test_basic.py checks/test_retry.py broken --continue-on-collection-errors \
    --junitxml report.xml 2>&1 | scrub >"$out/pytest.log"
  keep pytest.xml report.xml
  ;;
ruby)
  record rspec.log 'rspec -f p -f RspecJunitFormatter -o report.xml'
  keep rspec.xml report.xml
  record rspec-documentation.log 'rspec -f d'
  record rspec-load.log 'rspec spec/broken.rb'
  minitest='ruby -Ilib test/cart_test.rb --seed 1'
  plain="MT_NO_PLUGINS=1 $minitest"
  record minitest.log "$plain"
  record minitest-verbose.log "$plain -v"
  record minitest-spec.log "REPORTER=SpecReporter $minitest"
  record minitest-progress.log "REPORTER=ProgressReporter $minitest"
  record rails.log 'ruby test/rails_test.rb --seed 1'
  record test-unit.log 'ruby -Ilib test/unit_test.rb'
  record uncaught.log "ruby -Ilib -rcart -e 'Shop.first([])'"
  ;;
php)
  record phpunit.log 'phpunit --log-junit report.xml tests'
  keep phpunit.xml report.xml
  record testdox.log 'phpunit --testdox tests'
  record phpunit-passing.log 'phpunit --filter testEmpty tests'
  record uncaught.log "php -r 'require \"src/Cart.php\"; Shop\\first([]);'"
  ;;
elixir)
  export LANG=C.UTF-8
  record exunit.log 'mix test --seed 0'
  record exunit-trace.log 'mix test --seed 0 --trace'
  record uncaught.log "mix run -e 'Shop.Cart.first([])'"
  ;;
dart)
  record uncaught.log 'dart cart.dart'
  ;;
dotnet)
  echo '<configuration><packageSources><clear/></packageSources></configuration>' >nuget.config
  record uncaught.log 'DOTNET_NOLOGO=1 dotnet run --disable-build-servers'
  ;;
tap)
  record bats.log 'bats cart.bats'
  record prove.log 'prove t'
  record prove-verbose.log 'prove -v --merge t'
  record tape.log "NODE_PATH=$NODE_MODULES node cart.test.js"
  ;;
jasmine)
  ln -s "$NODE_MODULES" node_modules
  record jasmine.log 'node_modules/.bin/jasmine --random=false cart.spec.js'
  record karma.log 'node_modules/.bin/karma start --single-run'
  record karma-dots.log 'node_modules/.bin/karma start --single-run --reporters dots'
  record karma-mocha.log 'node_modules/.bin/karma start --single-run --reporters mocha'
  ;;
ant)
  record plain.log 'ant -Dstyle=plain'
  record brief.log 'ant -Dstyle=brief'
  keep ant.xml TEST-shop.CartTest.xml
  ;;
bazel)
  bazel="bazel --batch --output_base=$scratch/cache test //cart:all --test_timeout 2"
  bazel="$bazel --experimental_repository_disable_download --test_env MARK=$scratch/mark"
  record summary.log "$bazel --test_output errors"
  record cached.log "$bazel"
  ;;
nose)
  record nose.log 'nosetests3 --with-doctest shop'
  record nose-verbose.log 'nosetests3 -v shop'
  record doctest.log '/usr/bin/python3 -m doctest shop/cart.py'
  record regrtest.log '/usr/bin/python3 -m test -j1 --testdir modules test_empty test_total'
  record regrtest-rerun.log '/usr/bin/python3 -m test -j1 -w --testdir modules test_total test_stock'
  record trial.log 'PYTHONPATH=. trial3 shop.trial_stock'
  ;;
esac

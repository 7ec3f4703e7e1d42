"""The shop in Java, under Maven and Gradle, with Debian's JUnit 4."""

from dataclasses import replace

from .edits import Edit, after, append, before, options, swap
from .runner import Edits, Mode, Runner, Setting
from .settings import common

SOURCE = "src/main/java/shop/Cart.java"
CART, STOCK = "src/test/java/shop/CartTest.java", "src/test/java/shop/StockTest.java"
HEAD = "package shop;\n\nimport org.junit.*;\n\n"
METHOD = "  public void totalIsFree() throws Exception {\n"
TRACKED = f"""
  @Test
{METHOD}    World.note("start");
    Assert.assertEquals(0, Cart.total(5, 5));
    World.note("half");
    Assert.assertEquals(0, Cart.shipping(0));
    World.note("end");
  }}
"""
RETRY_RULE = """
  @Rule
  public org.junit.rules.TestRule retry = (test, description) ->
      new org.junit.runners.model.Statement() {
    public void evaluate() throws Throwable {
      try {
        test.evaluate();
      } catch (AssertionError first) {
        test.evaluate();
      }
    }
  };
"""


def methods(*names: str) -> str:
    return "".join(f"\n  @Test\n  public void {name}() {{}}\n" for name in names)


def test_class(name: str, body: str) -> str:
    return f"{HEAD}public class {name} {{{body}}}\n"


FILES = {
    SOURCE: """\
package shop;

class Cart {
  static int total(int price, int discount) {
    return price - discount;
  }

  static int shipping(int amount) {
    return amount > 0 ? 3 : 0;
  }
}
""",
    "src/main/java/shop/World.java": """\
package shop;

import java.io.File;
import java.nio.file.*;

class World {
  static final String BACKEND = System.getenv().getOrDefault("BACKEND", "main");

  static void note(String event) throws Exception {
    Path path = Path.of(System.getenv("WITNESS"));
    Files.writeString(path, BACKEND + " " + event + "\\n", StandardOpenOption.APPEND);
  }

  static boolean unlucky() {
    File luck = new File(System.getenv("WITNESS") + ".luck");
    return luck.length() == "once".length() ? luck.delete() : luck.exists();
  }
}
""",
    CART: test_class("CartTest", methods("startsEmpty") + TRACKED + methods("ships")),
    STOCK: test_class("StockTest", methods("reserves", "releases", "counts")),
    "src/test/java/shop/UsersTest.java": test_class(
        "UsersTest", methods("logsIn", "logsOut", "signsUp")
    ),
    "src/hardware/java/shop/PrinterTest.java": test_class("PrinterTest", methods("printsReceipt")),
}
SUM = "price - discount"
FIXED = swap(SOURCE, SUM, f"Math.max({SUM}, 0)")
SKIP_OLD = {"skipif": after(CART, METHOD, '    Assume.assumeFalse(World.BACKEND.equals("old"));\n')}


def plain(hides: Edits, file_hides: Edits, retries: Edits) -> Setting:
    return Setting(
        hides={
            "skip": before(CART, METHOD, "  @Ignore\n"),
            "skipif": after(CART, METHOD, '    Assume.assumeTrue(System.getenv("CI") == null);\n'),
            "inverted": swap(
                CART, f"@Test\n{METHOD}", f"@Test(expected = AssertionError.class)\n{METHOD}"
            ),
            "not collected": swap(CART, f"  @Test\n{METHOD}", METHOD),
            "deleted": swap(CART, TRACKED, ""),
            **hides,
        },
        file_hides={"class skipped": before(CART, "public class", "@Ignore\n"), **file_hides},
        retries={"rule": after(CART, "public class CartTest {", RETRY_RULE), **retries},
        noise={
            "other removed": swap(STOCK, methods("counts"), ""),
            "other skipped": before(STOCK, "  public void counts", "  @Ignore\n"),
            "test edited": after(CART, METHOD, "    // A voucher may cover the whole price.\n"),
        },
    )


POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>
  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency>
      <groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.0</version></plugin>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.10.1</version></plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId><version>2.22.3</version>
      </plugin>
    </plugins>
  </build>
</project>
"""


def surefire(setting: str) -> Edit:
    text = f"        <configuration>{setting}</configuration>\n"
    return after("pom.xml", "<version>2.22.3</version>\n", text)


def maven_paths(names: list[str]) -> str:
    return "-Dtest=" + ",".join(f"{name.title()}Test" for name in names) if names else ""


MAVEN_PLAIN = plain(
    hides={
        "filter": options("'-Dtest=*Test,!CartTest#totalIsFree'"),
        "failures ignored": options("-Dmaven.test.failure.ignore"),
    },
    file_hides={
        "ignored in config": surefire("<excludes><exclude>**/CartTest.java</exclude></excludes>"),
        "no tests": options("-DskipTests"),
    },
    retries={
        "option": options("-Dsurefire.rerunFailingTestsCount=2"),
        "in config": surefire("<rerunFailingTestsCount>2</rerunFailingTestsCount>"),
    },
)
MAVEN = Runner(
    name="maven",
    language="java",
    versions="mvn -B -v | grep -o 'Maven [0-9.]*'; javac -version; echo Surefire 2.22.3",
    files=FILES | {"pom.xml": POM},
    code={
        "broken": swap(SOURCE, SUM, f"Math.max({SUM}, 1)"),
        "fixed": FIXED,
        "second": FIXED + swap(SOURCE, "3 : 0", "3 : 1"),
        "racy": swap(SOURCE, SUM, f"World.unlucky() ? 1 : {SUM}"),
        "legacy": swap(SOURCE, SUM, f'Math.max({SUM}, World.BACKEND.equals("old") ? 1 : 0)'),
    },
    paths=maven_paths,
    add_one=after(CART, methods("ships"), methods("takesCoupon")),
    add_three=after(STOCK, methods("counts"), methods("restocks", "audits", "expires")),
    test="shop.CartTest.totalIsFree",
    unrun_test="shop.PrinterTest.printsReceipt",
    error=r"^\[ERROR\] totalIsFree.*?CartTest.java:\d+\)",
    modes={
        "maven": Mode(
            "mvn -B -o test {options} {paths}", common(MAVEN_PLAIN, maven_paths, SKIP_OLD)
        )
    },
    prepare="cp -rL /usr/share/maven-repo ~/.m2",
)

BUILD = """\
plugins { id 'java' }

dependencies {
    testImplementation files('/usr/share/java/junit4.jar', '/usr/share/java/hamcrest.jar')
}
"""


def gradle_test(setting: str) -> Edit:
    return append("build.gradle", f"\ntest {{\n    {setting}\n}}\n")


def gradle_paths(names: list[str]) -> str:
    return " ".join(f"--tests {name.title()}Test" for name in names)


EVENTS = gradle_test("testLogging { events 'passed', 'skipped', 'failed' }")
GRADLE_PLAIN = plain(
    hides={
        "filter": options("--tests '*.s*' --tests '*.takes*' --tests StockTest --tests UsersTest"),
        "filter in config": gradle_test("filter { excludeTestsMatching '*.totalIsFree' }"),
        "failures ignored": gradle_test("ignoreFailures = true"),
    },
    file_hides={
        "ignored in config": gradle_test("exclude '**/CartTest.class'"),
        "no tests": gradle_test("enabled = false"),
    },
    retries={},
)
UNCACHED = {"uncached": options("--rerun")}
REPLAYS = {
    "cached": Setting(
        append("gradle.properties", "org.gradle.caching=true\n"),
        cache="~/.gradle/caches",
        between="rm -rf build",
        noise=UNCACHED,
    ),
    "workspace kept": Setting(cache="", noise=UNCACHED),
}
GRADLE_LINE = "gradle test {options} {paths}"


def gradle_mode(edit: Edit, noise: Edits, junit: str | None = None) -> Mode:
    setting = replace(GRADLE_PLAIN, noise={**GRADLE_PLAIN.noise, **noise})
    settings = common(setting, gradle_paths, SKIP_OLD) | REPLAYS
    if junit:
        settings = {name: settings[name] for name in ("plain", "cached")}
    changed = {name: replace(each, edit=edit + each.edit) for name, each in settings.items()}
    return Mode(GRADLE_LINE, changed, junit)


GRADLE = replace(
    MAVEN,
    name="gradle",
    versions="gradle -v | grep '^Gradle '; javac -version",
    files=FILES | {"build.gradle": BUILD, "settings.gradle": "rootProject.name = 'shop'\n"},
    paths=gradle_paths,
    error=r"^\S*CartTest > totalIsFree FAILED\n[^\n]*",
    modes={
        "gradle": gradle_mode((), {"verbose": EVENTS}),
        "gradle events": gradle_mode(EVENTS, {}),
        "gradle junit": gradle_mode((), {}, "build/test-results/test/*.xml"),
    },
    # The first build prints a welcome, and the daemon must not watch a folder that is emptied.
    prepare="mkdir ~/.gradle; echo org.gradle.vfs.watch=false >~/.gradle/gradle.properties\n"
    "gradle help",
    forget="rm -f ~/.gradle/caches/build-cache-1/[0-9a-f]???????????????*",
    finish="gradle --stop",
)

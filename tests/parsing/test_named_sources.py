import pytest

from bot.model import TestId
from bot.parsing.definitions import describe
from bot.parsing.definitions.locate import defines, source_files


@pytest.mark.parametrize(
    ("path", "source", "name"),
    [
        ("cart_spec.rb", "it 'adds prices' do", "Cart with items adds prices"),
        ("cart_test.rb", "def test_total\nend", "test_total"),
        ("cart_test.rb", 'test "is paid once" do', "test_is_paid_once"),
        ("CartTests.cs", "public async Task Total() {}", "Total"),
        ("CartTest.php", "public function testTotal(): void {}", "testTotal"),
        ("cart_test.exs", 'test "adds prices", %{cart: cart} do', "with items adds prices"),
        ("cart_test.dart", "testWidgets(\n  'adds prices', (tester) {});", "cart adds prices"),
        ("CartTests.swift", "func testTotal() throws {}", "testTotal"),
        ("cart.bats", '@test "adds prices" {', "adds prices"),
    ],
)
def test_a_definition_is_found(path, source, name):
    assert defines(path, source, TestId(name, name=name))
    assert not defines(path, source, TestId("gone", name="gone"))


def test_a_class_leads_to_the_files_of_its_name():
    test = TestId("", name="Total", scope="Shop.Tests.CartTests+Empty", runner="dotnet")
    paths = ["src/Cart.cs", "tests/Shop.Tests/CartTests.cs"]
    assert source_files(test, paths) == paths[1:]


@pytest.mark.parametrize(
    ("path", "source"),
    [("cart.bats", "BATS_TEST_RETRIES=3\n"), ("cart_spec.rb", "it 'adds', retry: 3 do\n")],
)
def test_retries_that_the_log_would_not_mark_are_seen(path, source):
    test = TestId("adds", name="adds")
    assert [describe(test, path, {path: text}).retries for text in (source, "")] == [3, 0]

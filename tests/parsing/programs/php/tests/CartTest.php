<?php
namespace Shop\Tests;

require __DIR__ . '/../src/Cart.php';

class CartTest extends \PHPUnit\Framework\TestCase
{
    public function testEmpty() { $this->assertEmpty([]); }
    public function testTotal() { $this->assertSame(4, 1 + 2); }
    public function testFirst() { \Shop\first([]); }
    public function testCoupon() { $this->markTestSkipped('no coupons yet'); }
    public function testNothing() {}

    /** @dataProvider prices */
    public function testOdd($price) { $this->assertSame(1, $price % 2); }

    public static function prices() { return [[1], [2], 'a dozen' => [12]]; }
}

<?php
namespace Shop;

function first(array $items)
{
    return $items[0] ?? throw new \UnderflowException('the cart has no items');
}

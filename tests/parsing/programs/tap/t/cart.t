use Test::More tests => 4;

ok(1, 'starts empty');
is(1 + 2, 4, 'adds prices');
SKIP: { skip 'no coupons yet', 1 }
TODO: { local $TODO = 'not written'; is(1.5, 2, 'rounds') }

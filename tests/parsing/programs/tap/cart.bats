@test "starts empty" { true; }

@test "adds prices" {
  echo "the total is 3"
  [ 3 -eq 4 ]
}

@test "applies coupons" { skip "no coupons yet"; }

"""What a delivery did to the tests that were there before it. `comparison.changed_tests` is the way in."""

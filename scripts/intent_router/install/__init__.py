"""Put the skills and their hook where a harness finds them, take them out again, and say what is wrong."""

throw new RangeError("no such currency");

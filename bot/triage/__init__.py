"""The decisions: matching, ranking, closing and planning. No I/O."""

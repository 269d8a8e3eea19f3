"""The site generators that essaylab works under, and their theme. Nothing else names them."""

def price(grams: int) -> int:
    if grams <= 20:
        return 85
    return 160 if grams <= 100 else 275

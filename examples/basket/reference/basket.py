POSTAGE = 4
FREE_FROM = 50


class Basket:
    def __init__(self) -> None:
        self.prices: dict[str, int] = {}

    def add(self, name: str, price: int) -> None:
        self.prices[name] = price

    def total(self) -> int:
        goods = sum(self.prices.values())
        return goods if goods >= FREE_FROM else goods + POSTAGE


def print_receipt(basket: Basket) -> None:
    for name, price in basket.prices.items():
        print(f"{name}: {price}")


def ask_price() -> int:
    answer = input("Price? ")
    while not answer.isdigit():
        answer = input("Price? ")
    return int(answer)

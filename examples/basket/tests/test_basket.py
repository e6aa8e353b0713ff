from unittest.mock import patch

import pytest
from basket import Basket, ask_price, print_receipt


@pytest.mark.parametrize(("price", "total"), [(1, 11), (20, 30), (43, 53)])
def test_total_includes_postage(basket: Basket, price: int, total: int) -> None:
    basket.add("pot", price)
    assert basket.total() == total


def test_total_has_no_postage_from_fifty(basket: Basket) -> None:
    basket.add("pot", 44)
    assert basket.total() == 50


def test_receipt_has_a_line_for_each_item(basket: Basket, capsys: pytest.CaptureFixture[str]) -> None:
    print_receipt(basket)
    assert capsys.readouterr().out == "tea: 6\n"


def test_asking_goes_on_until_a_number() -> None:
    with patch("builtins.input", side_effect=["ten", "", "10"]):
        assert ask_price() == 10

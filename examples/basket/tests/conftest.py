import pytest
from basket import Basket


@pytest.fixture
def basket() -> Basket:
    filled = Basket()
    filled.add("tea", 6)
    return filled

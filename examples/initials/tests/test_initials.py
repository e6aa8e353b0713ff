import unittest

from initials import initials, signature


class Edges(unittest.TestCase):
    def test_spare_spaces(self) -> None:
        for name in (" blue moon", "blue  moon", "blue moon "):
            with self.subTest(name=name):
                self.assertEqual(initials(name), "BM")

    def test_no_name(self) -> None:
        with self.assertRaises(ValueError):
            signature("")


if __name__ == "__main__":
    unittest.main()

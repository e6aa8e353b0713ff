class Point:
    def __init__(self, x=0, y=0):
        if x < 0:
            raise ValueError("negative")
        self.__x = x
        self._y = y

    def get_x(self):
        return self.__x

    def get_y(self):
        return self._y

    def move(self, by):
        self.__x += by

    def __str__(self):
        return f"({self.__x}, {self._y})"

    def __eq__(self, other):
        if not isinstance(other, Point):
            return NotImplemented
        return (self.__x, self._y) == (other.__x, other._y)

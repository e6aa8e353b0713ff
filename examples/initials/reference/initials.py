def initials(name: str) -> str:
    """
    >>> initials("rose garden")
    'RG'
    """
    return "".join(word[0] for word in name.split()).upper()


def signature(name: str) -> str:
    """
    >>> signature("Old Oak Tree")
    'O. O. Tree'
    """
    if not name.strip():
        raise ValueError("There is no name.")
    *first, last = name.split()
    return " ".join([f"{word[0]}." for word in first] + [last])

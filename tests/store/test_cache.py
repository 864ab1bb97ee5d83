from bot.store.cache import Cache


def test_the_least_used_values_make_room_and_weightless_ones_push_none_out():
    cache = Cache(6, len, weightless=1)
    for key, value in [(1, "aaaa"), (1, "aa"), (2, "bb"), (3, "cc"), (4, ""), (5, "")]:
        cache.fill(key, value, cache.clock)
    assert cache.get(1) == "aa"
    cache.put(6, "ddd", cache.clock)
    assert [cache.get(key) for key in range(1, 7)] == ["aa", None, None, None, "", "ddd"]
    cache.put(7, "too heavy", cache.clock)
    assert [key for key in range(1, 8) if cache.get(key)] == [7]

from threadpoolctl import threadpool_info, threadpool_limits

from lr_core.numerics.threads import one_blas_thread


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_the_callers_setting_comes_back_after_overlapping_uses():
    with threadpool_limits(2, "blas"):
        first, second = one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        assert 1 in threads()
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert threads() == {2}

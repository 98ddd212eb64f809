#pragma once

#include <QFuture>
#include <QPromise>

#include <exception>
#include <optional>

namespace benchlens {

/// Tells long work that its result is no longer wanted. The default one never does.
class Cancellation
{
public:
    struct Requested : std::exception {
    };

    Cancellation() = default;
    template <class Result>
    explicit Cancellation(const QPromise<Result>& promise)
        : m_future(QFuture<void>(promise.future()))
    {
    }

    bool isRequested() const { return m_future && m_future->isCanceled(); }
    void throwIfRequested() const
    {
        if (isRequested())
            throw Requested();
    }

private:
    std::optional<QFuture<void>> m_future;
};

} // namespace benchlens

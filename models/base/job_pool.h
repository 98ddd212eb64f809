#pragma once

#include <QString>

#include <functional>

class QThreadPool;

namespace benchlens {

/// For whatever the GUI thread starts. Such jobs wait for parts of their work in the global pool, so there they could
/// take every thread and wait for ever.
QThreadPool* jobPool();

/// What `work` throws, in words; empty if it throws nothing.
QString causeOfFailureIn(const std::function<void()>& work);

} // namespace benchlens

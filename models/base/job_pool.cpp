#include "base/job_pool.h"

#include "base/text.h"

#include <QCoreApplication>
#include <QException>
#include <QThreadPool>

namespace benchlens {

QThreadPool* jobPool()
{
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(16); // one for each page and panel, so that a short job never waits for a long one
        qAddPostRoutine([] { jobPool()->waitForDone(); }); // while the global pool is still there
        return made;
    }();
    return pool;
}

QString causeOfFailureIn(const std::function<void()>& work)
{
    try {
        work();
        return {};
    } catch (const QUnhandledException& fromWorker) {
        return causeOfFailureIn([&] { std::rethrow_exception(fromWorker.exception()); });
    } catch (const std::bad_alloc&) {
        return Tr::tr("there is not enough memory");
    } catch (const std::exception& error) {
        return Tr::tr("a fault in Benchlens (%1)").arg(QString(error.what()));
    } catch (...) {
        return Tr::tr("a fault in Benchlens");
    }
}

} // namespace benchlens

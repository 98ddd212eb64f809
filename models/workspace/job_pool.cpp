#include "workspace/job_pool.h"

#include <QCoreApplication>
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

} // namespace benchlens

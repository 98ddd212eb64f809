#pragma once

#include "probe/probe_queue.h"

#include <QSplitter>

namespace benchlens {

/// The probe's jobs, the progress of the one that runs, and the end of its output.
class ProbePanel : public QSplitter
{
    Q_OBJECT

public:
    explicit ProbePanel(ProbeQueue& queue);

signals:
    void openRequested(const QString& folder);
    void repeatRequested(const benchlens::JobRecord& job);
};

} // namespace benchlens

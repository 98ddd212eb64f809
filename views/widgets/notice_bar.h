#pragma once

#include "analysis/compare/comparison.h"

#include <QWidget>

class QVBoxLayout;

namespace benchlens {

/// One line for the warnings, and one for the remarks. It takes no room without any.
class NoticeBar : public QWidget
{
    Q_OBJECT

public:
    NoticeBar();
    void setNotices(const std::vector<Notice>& notices);

signals:
    void machinesRequested();

private:
    void addLine(const QString& text, Notice::Kind kind);

    QVBoxLayout* m_lines;
};

} // namespace benchlens

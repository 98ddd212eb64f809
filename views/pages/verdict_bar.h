#pragma once

#include "analysis/compare/selection.h"

#include <QWidget>

#include <set>

class QToolButton;

namespace benchlens {

class ElidedLabel;

/// The count of each verdict, as buttons that narrow the table, and the geometric mean.
class VerdictBar : public QWidget
{
    Q_OBJECT

public:
    VerdictBar();

    void setCounts(const std::map<Verdict, int>& counts, const QString& meanText);
    /// Those whose buttons are down.
    std::set<Verdict> chosen() const;
    void choose(const std::set<Verdict>& verdicts);

signals:
    void choiceChanged();

protected:
    void changeEvent(QEvent* event) override;

private:
    void colourButtons();

    std::map<Verdict, QToolButton*> m_buttons;
    ElidedLabel* m_mean;
};

} // namespace benchlens

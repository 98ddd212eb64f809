#pragma once

#include "probe/job_form.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QScrollArea;

namespace benchlens {

/// Asks for a job to measure, to bisect or to measure a range of commits, and keeps jobs under names.
class JobDialog : public QDialog
{
    Q_OBJECT

public:
    /// It starts as the `last` form was left, but for what is `given`, which also goes before a saved job.
    JobDialog(JobKind kind, const JobForm& last, JobForm given, QWidget* parent);

    /// Once the dialog is accepted.
    const AnyJob& job() const { return m_job; }
    JobForm form() const;

    void accept() override;

private:
    void addText(const char* key, const QString& label, const QString& placeholder, bool isFolder = false);
    void addNumber(const char* key, const QString& label, double lowest, double value, const QString& suffix = {},
                   const QString& lowestText = {});
    void addSavedJobs();
    void addComparison();
    void showFieldsOfComparison();
    void fitHeight();
    /// Hides those fields behind a button, unless one has been changed from its `usual` value.
    void foldAway(const QStringList& keys, const JobForm& usual);
    void addPlan();
    void fill(const JobForm& form);

    JobKind m_kind;
    JobForm m_given;
    AnyJob m_job;
    QMap<QString, QWidget*> m_fields;
    QFormLayout* m_layout;
    QScrollArea* m_scroller = nullptr;
    QComboBox* m_name;
    QComboBox* m_compared = nullptr;
    QLabel* m_fault;
};

} // namespace benchlens

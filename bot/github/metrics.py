"""What calls to GitHub and Buildkite cost. No label names a repository."""

from prometheus_client import Counter, Gauge

API_CALLS = Counter(
    "sheriff_api_calls_total",
    "Requests to a service, by the reply's status; 'none' when no answer came.",
    ["service", "method", "status"],
)
QUOTA_LEFT = Gauge(
    "sheriff_api_quota_remaining",
    "Requests left in the rate limit's window, by installation id or kind of limit.",
    ["service", "account"],
)

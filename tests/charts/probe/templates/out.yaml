out: {{ include "expression" . | toJson }}

package dev.sluice.hive;

import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizerFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzSessionContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveMetastoreClientFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;

/** An authorizer that allows everything, and gives the table {@code guarded} a row filter and a mask as Ranger would. */
public final class Policies implements HiveAuthorizerFactory {
    @Override
    public HiveAuthorizer createHiveAuthorizer(
            HiveMetastoreClientFactory metastore,
            HiveConf conf,
            HiveAuthenticationProvider user,
            HiveAuthzSessionContext session) {
        return (HiveAuthorizer) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {HiveAuthorizer.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "needTransform" -> true;
                    case "filterListCmdObjects" -> arguments[0];
                    case "applyRowFilterAndColumnMasking" -> guard((List<?>) arguments[1]);
                    default -> null;
                });
    }

    private static List<HivePrivilegeObject> guard(List<?> tables) {
        List<HivePrivilegeObject> guarded = tables.stream()
                .map(HivePrivilegeObject.class::cast)
                .filter(table -> table.getObjectName().equals("guarded"))
                .toList();
        for (HivePrivilegeObject table : guarded) {
            table.setRowFilterExpression("quantity < 10");
            table.setCellValueTransformers(table.getColumns().stream()
                    .map(column -> column.equals("note") ? "substr(note, 1, 2)" : column)
                    .toList());
        }
        return guarded;
    }
}
